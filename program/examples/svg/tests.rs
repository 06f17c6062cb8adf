//! The pictures against resvg's. `--nocapture` prints each difference.

use crate::compare::Difference;
use crate::support::Gpu;
use crate::{Document, HARBOUR};

#[track_caller]
fn assert_near_resvg(gpu: &Gpu, name: &str, text: &str, (mean, nearly_all): (f64, u8)) {
    let document = Document::parse(text, None).unwrap();
    let rendering = document.render(gpu).unwrap();
    assert_eq!(Vec::from_iter(rendering.skipped), [""; 0]);
    let difference = Difference::from_resvg(&document, &rendering.picture).unwrap();
    println!("{name}: {difference}");
    assert!(
        difference.mean <= mean && difference.nearly_all <= nearly_all,
        "{name}: {difference}"
    );
}

fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48" viewBox="-2 -3 32 24">{body}</svg>"#
    )
}

#[test]
fn the_harbour_is_near_resvg() {
    assert_near_resvg(&Gpu::open().unwrap(), "harbour", HARBOUR, (1.0, 10));
}

/// The primitives that the harbour lacks, at twice their size and away from the origin.
#[test]
fn each_primitive_is_near_resvg() {
    let primitives = [
        r#"<feOffset dx="2" dy="-1"/>"#,
        r#"<feOffset x="3" y="2" width="7" height="5"/><feTile/>"#,
        r#"<feFlood flood-color="teal" flood-opacity=".5" x="5" width="9"/><feComposite in2="SourceGraphic" operator="arithmetic" k2=".5" k3=".5"/>"#,
        r#"<feComponentTransfer><feFuncR type="table" tableValues="1 .3"/><feFuncG type="gamma" exponent="2"/></feComponentTransfer>"#,
        r#"<feColorMatrix type="hueRotate" values="80"/><feColorMatrix type="saturate" values=".5"/>"#,
        r#"<feConvolveMatrix order="3 1" kernelMatrix="1 2 5" targetX="0"/>"#,
        r#"<feSpecularLighting specularExponent="4" lighting-color="gold"><fePointLight x="9" y="5" z="12"/></feSpecularLighting>"#,
        r#"<feDiffuseLighting><feSpotLight x="2" y="2" z="20" pointsAtX="14" pointsAtY="9" specularExponent="3"/></feDiffuseLighting>"#,
        r#"<feTurbulence baseFrequency=".13" numOctaves="2" stitchTiles="stitch"/>"#,
        r##"<feImage href="#block"/>"##,
    ];
    let gpu = Gpu::open().unwrap();
    for primitive in primitives {
        let body = format!(
            r##"<filter id="f" filterUnits="userSpaceOnUse" x="0" y="0" width="28" height="19" color-interpolation-filters="sRGB">{primitive}</filter>
            <g filter="url(#f)"><rect id="block" x="4" y="3" width="12" height="9" fill="#c84"/><rect x="9" y="6" width="14" height="9" fill="#26d" opacity=".6"/></g>"##
        );
        assert_near_resvg(&gpu, primitive, &svg(&body), (0.3, 1));
    }
}

#[test]
fn what_is_skipped_is_named() {
    let stops: String = (0..20)
        .map(|stop| format!(r##"<stop offset="{stop}%" stop-color="#{stop:03x}"/>"##))
        .collect();
    let body = format!(
        r##"<text>Hello</text><image href="absent.png" width="5" height="5"/>
        <linearGradient id="many">{stops}</linearGradient><rect width="9" height="9" fill="url(#many)"/>
        <filter id="wide"><feGaussianBlur stdDeviation="1000"/></filter><rect width="9" height="9" filter="url(#wide)"/>"##
    );
    let skipped = Document::parse(&svg(&body), None)
        .unwrap()
        .render(&Gpu::open().unwrap())
        .unwrap()
        .skipped;
    let starts = [
        "<image>",
        "<text>",
        "a primitive of the filter `wide`: `sigma`",
        "the gradient `",
    ];
    assert!(
        skipped.len() == starts.len()
            && skipped
                .iter()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
        "{skipped:?}"
    );
}
