// arqix:verifies REQ-01-01-01-01
#[test]
fn refuses_an_expired_coupon() {
    assert!(!shop::accepts(31));
}
