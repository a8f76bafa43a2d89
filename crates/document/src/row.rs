//! What a row of a table and the marks of a chart have in common.

/// A thing that tables list and charts draw. Picking it in one picks it wherever it has the same kind and name.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What it is, such as "Profile": the heading of the column that names it.
    pub kind: String,
    /// Which one it is. A row that goes by a number has all of that number's digits.
    pub name: String,
}

impl Row {
    /// The thing of this kind that goes by this name or number.
    pub fn new(kind: &str, name: impl ToString) -> Self {
        Self { kind: kind.into(), name: name.to_string() }
    }
}
