// arqix:implements REQ-01-01-01-01
pub fn accepts(age_in_days: u32) -> bool {
    age_in_days <= 30
}
