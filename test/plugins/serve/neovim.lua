-- Drives `arqix lsp` from a real Neovim, in a copy of templates/example-repository, after the set-up of docs/editors.md.
local function await(what, condition)
  assert(vim.wait(30000, condition, 20), 'timed out: ' .. what)
end
local function open(file)
  vim.cmd.edit(file)
  await('attaching to ' .. file, function() return #vim.lsp.get_clients({ bufnr = 0, name = 'arqix' }) == 1 end)
end

open('tests/checkout.rs')
vim.fn.search('REQ-')
vim.lsp.buf.definition()
await('the jump to the requirement', function() return vim.fn.expand('%:t'):find('^REQ') ~= nil end)
assert(vim.api.nvim_get_current_line() == 'id: REQ-01-01-01-01')

open('docs/en/architecture/stories/US-01-01-01-pay-with-a-coupon.md')
local row = vim.fn.search('personas/per-01')
local before = vim.api.nvim_get_current_line()
vim.api.nvim_set_current_line('    object: ["x:größe/😀/日本", arqix:personas/per-02]')
local function dangling()
  return vim.iter(vim.diagnostic.get(0)):find(function(found) return found.code == 'ONT-003' end)
end
await('a finding on unsaved text', function() return dangling() ~= nil end)
local found = dangling()
local underlined = vim.api.nvim_get_current_line():sub(found.col + 1, found.end_col)
assert(found.lnum == row - 1 and underlined == 'arqix:personas/per-02', 'underlined: ' .. underlined)

vim.api.nvim_win_set_cursor(0, { row, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('^Change to') ~= nil end })
await('the quick fix', function() return vim.api.nvim_get_current_line():find('per%-01]$') ~= nil and dangling() == nil end)
vim.api.nvim_set_current_line(before)

vim.fn.search('requirements/req-01')
vim.lsp.buf.rename('REQ-01-01-01-02')
await('the rename', function() return vim.fn.glob('docs/en/architecture/req/REQ-01-01-01-02-*.md') ~= '' end)
vim.cmd('silent wall')
