//! Typesets a formula that is written on one line, as MathML.

use html_escape::encode_text as escape;
use std::iter::Peekable;
use std::vec::IntoIter;

/// Brackets that lie deeper than this are set as they stand.
const MOST_DEPTH: usize = 60;

/// One word of a formula.
#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(&'a str),
    Name(&'a str),
    Sign(char),
}

/// The length of the number that a text starts with, its exponent included.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let mantissa = digits(text);
    let exponent = text[mantissa..].strip_prefix(['e', 'E']).map(|rest| rest.trim_start_matches(['-', '+']));
    exponent.filter(|rest| digits(rest) > 0).map_or(mantissa, |rest| text.len() - rest.len() + digits(rest))
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let (token, rest) = if first.is_ascii_digit() || first == '.' {
            let (number, rest) = text.split_at(number_length(text));
            (Token::Number(number), rest)
        } else if first.is_alphabetic() {
            let (name, rest) =
                text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
            (Token::Name(name), rest)
        } else if let Some((name, rest)) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            (Token::Name(name), rest)
        } else {
            let sign = match first {
                '-' => '−',
                '*' => '×',
                other => other,
            };
            (Token::Sign(sign), &text[first.len_utf8()..])
        };
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

/// Something that stands between two signs.
struct Operand {
    markup: String,
    /// Whether it was in brackets, which an exponent or a part of a fraction can do without.
    is_bracketed: bool,
}

impl Operand {
    fn plain(markup: String) -> Self {
        Self { markup, is_bracketed: false }
    }

    /// As one element, with its brackets.
    fn whole(&self) -> String {
        match self.is_bracketed {
            true => format!("<mrow><mo>(</mo>{}<mo>)</mo></mrow>", self.markup),
            false => self.bare(),
        }
    }

    /// As one element, without them.
    fn bare(&self) -> String {
        format!("<mrow>{}</mrow>", self.markup)
    }
}

fn number(text: &str) -> String {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return format!("<mn>{text}</mn>") };
    format!("<mn>{mantissa}</mn><mo>×</mo><msup><mn>10</mn><mn>{}</mn></msup>", exponent.replace('-', "−"))
}

struct Setter<'a> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    depth: usize,
}

impl Setter<'_> {
    fn take(&mut self, sign: char) -> bool {
        self.tokens.next_if_eq(&Token::Sign(sign)).is_some()
    }

    /// The terms up to a closing bracket or the end, each with the sign before it.
    fn terms(&mut self) -> Vec<String> {
        let mut terms = Vec::new();
        while self.tokens.peek().is_some() && !(self.depth > 0 && self.take(')')) {
            let sign = ['+', '−', '='].into_iter().find(|&sign| !terms.is_empty() && self.take(sign));
            let sign = sign.map(|sign| format!(" <mo form=\"infix\">{sign}</mo> ")).unwrap_or_default();
            terms.push(sign + &self.product());
        }
        terms
    }

    /// Factors in a row. A division makes a fraction of the factors on its two sides.
    fn product(&mut self) -> String {
        let mut before = String::new();
        let mut factor = self.power();
        loop {
            if self.take('/') {
                factor = Operand::plain(format!("<mfrac>{}{}</mfrac>", factor.bare(), self.power().bare()));
            } else if self.take('×') {
                before += &format!("{} <mo>×</mo> ", factor.whole());
                factor = self.power();
            } else {
                return before + &factor.whole();
            }
        }
    }

    fn power(&mut self) -> Operand {
        if self.depth > MOST_DEPTH {
            return self.token();
        }
        self.depth += 1;
        let operand = if self.take('−') {
            Operand::plain(format!("<mo>−</mo>{}", self.power().whole()))
        } else {
            let base = self.atom();
            match self.take('^') {
                true => Operand::plain(format!("<msup>{}{}</msup>", base.whole(), self.power().bare())),
                false => base,
            }
        };
        self.depth -= 1;
        operand
    }

    /// What stands in brackets, if a bracket opens here.
    fn bracketed(&mut self) -> Option<Operand> {
        self.take('(').then(|| Operand { markup: self.terms().concat(), is_bracketed: true })
    }

    /// A number, a name, a function with its argument, or anything in brackets.
    fn atom(&mut self) -> Operand {
        let Some(&Token::Name(name)) = self.tokens.peek() else {
            return self.bracketed().unwrap_or_else(|| self.token());
        };
        let plain = self.token();
        let Some(argument) = self.bracketed() else { return plain };
        Operand::plain(match name {
            "sqrt" => format!("<msqrt>{}</msqrt>", argument.markup),
            "abs" => format!("<mo>|</mo>{}<mo>|</mo>", argument.bare()),
            "log10" => format!("<msub><mi>log</mi><mn>10</mn></msub>{}", argument.whole()),
            _ => plain.markup + &argument.whole(),
        })
    }

    /// The next token by itself.
    fn token(&mut self) -> Operand {
        Operand::plain(match self.tokens.next() {
            Some(Token::Number(text)) => number(text),
            Some(Token::Name(name)) => format!("<mi>{}</mi>", escape(name)),
            Some(Token::Sign(sign)) => format!("<mo>{}</mo>", escape(&sign.to_string())),
            None => String::new(),
        })
    }
}

/// A formula as HTML, with every name escaped. Each term is a `<math>` of its own, so that lines can break between them.
///
/// ```
/// let html = document::math::typeset("a^2");
/// assert!(html.contains("<msup><mrow><mi>a</mi></mrow><mrow><mn>2</mn></mrow></msup>"));
/// ```
pub fn typeset(formula: &str) -> String {
    let mut setter = Setter { tokens: tokens(formula).into_iter().peekable(), depth: 0 };
    setter.terms().iter().map(|term| format!("<math displaystyle=\"true\">{term}</math><wbr>")).collect()
}

#[cfg(test)]
mod tests {
    use super::typeset;

    /// The markup with fractions, powers and roots as words, and no other tags.
    fn outline(formula: &str) -> String {
        let mut text = typeset(formula);
        for tag in ["mfrac", "msup", "msqrt"] {
            text = text.replace(&format!("<{tag}>"), &format!("{tag}[")).replace(&format!("</{tag}>"), "]");
        }
        text.split('<').map(|part| part.split_once('>').map_or(part, |(_, after)| after)).collect()
    }

    #[test]
    fn fractions_powers_and_roots_lose_only_the_brackets_that_they_replace() {
        assert_eq!(outline("y = -a*(b + c)/(d-1)"), "y = −a × mfrac[b + cd − 1]");
        assert_eq!(outline("(a+b)^(-c) - sqrt(x)*ln(x)"), "msup[(a + b)−c] − msqrt[x] × ln(x)");
        assert_eq!(outline("1.5e-7 × x"), "1.5×msup[10−7] × x");
    }

    #[test]
    fn names_stay_text_and_any_text_is_set() {
        assert_eq!(outline("\"<b>a-b</b>\" + 1"), "&lt;b&gt;a-b&lt;/b&gt; + 1");
        for text in ["", ")(", "a +", "^", "\"", &"(".repeat(5000), &"-".repeat(5000)] {
            let html = typeset(text);
            assert_eq!(html.matches("<mrow>").count(), html.matches("</mrow>").count());
        }
    }
}
