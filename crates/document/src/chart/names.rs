//! Fits names into the room that a chart has for them, so that they still differ.

/// The mean width of a character. Backends measure text differently, and the layout must not.
const CHARACTER_PX: f64 = 7.0;

/// The room that a text takes, in layout pixels.
pub fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_PX
}

/// A text that fits the room, without its middle if need be. The end often holds a unit or a number.
pub fn shorten(text: &str, room: f64) -> String {
    shorten_all(&[text], room).concat()
}

/// Names that fit the room, and that differ wherever the whole names do.
pub fn shorten_all(names: &[&str], room: f64) -> Vec<String> {
    let most = (room / CHARACTER_PX).max(3.0) as usize;
    let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
    let are_distinct =
        |short: &[String]| (0..names.len()).all(|a| (0..a).all(|b| short[a] != short[b] || names[a] == names[b]));
    let by_ends: Vec<String> = names.iter().map(|name| ends(name, most)).collect();
    if are_distinct(&by_ends) {
        return by_ends;
    }
    let by_difference: Vec<String> = names.iter().map(|name| around(name, first_own(name, &names), most)).collect();
    if are_distinct(&by_difference) {
        return by_difference;
    }
    let numbered = |(name, number): (&Vec<char>, usize)| {
        let prefix = format!("{number}:");
        format!("{prefix}{}", ends(name, most.saturating_sub(prefix.len()).max(1)))
    };
    names.iter().zip(1..).map(numbered).collect()
}

/// The start and the end of a name, in at most `most` characters.
fn ends(name: &[char], most: usize) -> String {
    if name.len() <= most {
        return name.iter().collect();
    }
    let head = most / 2;
    let tail = most - 1 - head;
    [&name[..head], &['…'], &name[name.len() - tail..]].concat().iter().collect()
}

/// The place of the character that tells a name from the one that starts most like it.
fn first_own(name: &[char], names: &[Vec<char>]) -> usize {
    let shared = |other: &Vec<char>| name.iter().zip(other).take_while(|(a, b)| a == b).count();
    names.iter().filter(|other| *other != name).map(shared).max().unwrap_or(0)
}

/// The part of a name about one place, in at most `most` characters.
fn around(name: &[char], place: usize, most: usize) -> String {
    if name.len() <= most {
        return name.iter().collect();
    }
    let start = place.saturating_sub(most / 2).min(name.len() - most);
    let mut part = name[start..start + most].to_vec();
    if start > 0 {
        part[0] = '…';
    }
    if start + most < name.len() {
        part[most - 1] = '…';
    }
    part.iter().collect()
}

#[cfg(test)]
mod tests {
    use super::shorten_all;

    #[test]
    fn long_names_keep_what_tells_them_apart() {
        assert_eq!(
            shorten_all(&["Northern portal 1", "Northern portal 2", "Adit"], 63.0),
            ["Nort…al 1", "Nort…al 2", "Adit"]
        );
        assert_eq!(
            shorten_all(&["Borehole BH7 upper run", "Borehole BH9 upper run"], 63.0),
            ["… BH7 up…", "… BH9 up…"]
        );
        let twice = [
            "Site A, lower bench 1, left",
            "Site A, lower bench 2, left",
            "Site B, lower bench 1, left",
            "Site B, lower bench 2, left",
        ];
        assert_eq!(shorten_all(&twice, 63.0), ["1:Sit…eft", "2:Sit…eft", "3:Sit…eft", "4:Sit…eft"]);
    }
}
