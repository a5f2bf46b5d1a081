# First use, with arqix installed outside the checkout: from a packed archive, and from a git URL.
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

first_use() (
  mkdir "$scratch/$1" "$scratch/$1-project"
  cd "$scratch/$1"
  echo '{"private": true}' > package.json
  npm install --silent "$2"
  PATH=$PWD/node_modules/.bin:$PATH
  cd "$scratch/$1-project"
  git init -q
  arqix init
  arqix req new --title "Reject expired coupons" --statement "When a coupon has expired, the checkout SHALL refuse it."
  printf '// arqix:verifies REQ-0001\ntest("refuses", () => {});\n' > coupon.test.js
  arqix lint
  arqix report snapshot
  arqix verify
  arqix trace coverage
  arqix --help > /dev/null
)

npm pack --silent --pack-destination "$scratch" > /dev/null
first_use packed "$scratch"/arqix-*.tgz
first_use git "git+file://$checkout#$(git rev-parse HEAD)"
