//! The contact sheet: each picture on a chequered ground, above its name.

use crate::SIZE;
use crate::support::Picture;

const COLUMNS: u32 = 7;
const MARGIN: u32 = 6;
const CAPTION: u32 = 18;
const PAPER: [u8; 4] = [32, 34, 40, 255];
const INK: [u8; 4] = [225, 228, 235, 255];

/// The letters a to z, three dots wide: one octal digit for each row, from the top.
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
    0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
    0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
];

pub fn contact_sheet(pictures: &[(&str, Picture)]) -> Picture {
    let cell = [SIZE[0] + MARGIN, SIZE[1] + CAPTION + MARGIN];
    let rows = (pictures.len() as u32).div_ceil(COLUMNS);
    let size = [COLUMNS * cell[0] + MARGIN, rows * cell[1] + MARGIN];
    let mut pixels = vec![PAPER; (size[0] * size[1]) as usize];
    for (index, (name, picture)) in (0..).zip(pictures) {
        let [left, top] = [
            index % COLUMNS * cell[0] + MARGIN,
            index / COLUMNS * cell[1] + MARGIN,
        ];
        let mut set =
            |x: u32, y: u32, color| pixels[((top + y) * size[0] + left + x) as usize] = color;
        for (position, &pixel) in (0..).zip(&picture.pixels) {
            let (x, y) = (position % picture.size[0], position / picture.size[0]);
            set(
                x,
                y,
                over_grey(pixel, if (x / 10 + y / 10) % 2 == 0 { 255 } else { 225 }),
            );
        }
        for (x, y) in (0..10).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y))) {
            if is_inked(name, x / 2, y / 2) {
                set(x, SIZE[1] + 4 + y, INK);
            }
        }
    }
    Picture { size, pixels }
}

fn over_grey([red, green, blue, alpha]: [u8; 4], grey: u32) -> [u8; 4] {
    let alpha = u32::from(alpha);
    let mix = |channel| ((u32::from(channel) * alpha + grey * (255 - alpha) + 127) / 255) as u8;
    [mix(red), mix(green), mix(blue), 255]
}

/// Whether `text` has a dot there. A letter takes four columns; anything else is a space.
fn is_inked(text: &str, x: u32, y: u32) -> bool {
    match text.as_bytes().get(x as usize / 4) {
        Some(letter @ b'a'..=b'z') if x % 4 < 3 => {
            (LETTERS[usize::from(letter - b'a')] >> (14 - 3 * y - x % 4)) & 1 == 1
        }
        _ => false,
    }
}
