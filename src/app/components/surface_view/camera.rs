//! Where the surface is seen from. The projection is parallel, so one scale holds all over the picture.

use base::linalg::dot;
use base::stats::Span;
use workbench::features::surfaces::Relief;

/// x and y on the map, in mm.
pub type Place = [f64; 2];
/// CSS pixels rightward and downward, from the stage's top left corner.
pub type Pixel = [f64; 2];

/// The surface is always seen from above.
const ELEVATIONS_DEG: Span = Span::new(8.0, 90.0);
/// How far the view zooms out and in.
const ZOOMS: Span = Span::new(0.5, 40.0);
/// The room for the axes' labels on each side of a fitted surface.
const MARGIN: Pixel = [36.0, 27.0];
/// The labels lie below the surface, so it is drawn this many pixels above the middle.
const LIFT: f64 = 17.0;
/// A line of sight is searched for rock at this many heights.
const SIGHT_STEPS: usize = 600;

/// A direction to look from.
#[derive(Clone, Copy, PartialEq)]
struct Angles {
    /// Anticlockwise about the surface. At 0°, +x points to the right.
    azimuth_deg: f64,
    /// Above the plane of the surface.
    elevation_deg: f64,
}

impl Angles {
    /// The unit vectors that point rightward and upward in the picture, and out of it.
    fn axes(self) -> [[f64; 3]; 3] {
        let (sin_azimuth, cos_azimuth) = self.azimuth_deg.to_radians().sin_cos();
        let (sin_elevation, cos_elevation) = self.elevation_deg.to_radians().sin_cos();
        let right = [cos_azimuth, sin_azimuth, 0.0];
        let up = [-sin_azimuth * sin_elevation, cos_azimuth * sin_elevation, cos_elevation];
        let out = [sin_azimuth * cos_elevation, -cos_azimuth * cos_elevation, sin_elevation];
        [right, up, out]
    }
}

/// The user's point of view, which suits a scan of any size.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    angles: Angles,
    /// From these angles the surface fills the stage at a zoom of 1. They stay while it orbits, and so does its scale.
    fitted: Angles,
    zoom: f64,
    /// From the middle of the map to the place that is orbited, in mm.
    offset: [f64; 2],
}

impl Camera {
    /// From above the corner with the lowest x and y.
    pub const OBLIQUE: Self = Self::from(Angles { azimuth_deg: -24.0, elevation_deg: 28.0 });
    /// From straight above, as on the map.
    pub const OVERHEAD: Self = Self::from(Angles { azimuth_deg: 0.0, elevation_deg: 90.0 });

    /// The whole surface from these angles.
    const fn from(angles: Angles) -> Self {
        Self { angles, fitted: angles, zoom: 1.0, offset: [0.0; 2] }
    }

    /// Brings the whole surface into view, from the same side.
    pub fn fit(&mut self) {
        *self = Self::from(self.angles);
    }

    /// Turns the surface as a drag by these pixels does.
    pub fn orbit(&mut self, [right, down]: Pixel) {
        const DEGREES_PER_PIXEL: f64 = 0.4;
        self.angles.azimuth_deg -= DEGREES_PER_PIXEL * right;
        self.angles.elevation_deg = ELEVATIONS_DEG.clamp(self.angles.elevation_deg + DEGREES_PER_PIXEL * down);
    }
}

/// How points of one scan fall on one stage.
#[derive(Clone, Copy, PartialEq)]
pub struct Projection {
    camera: Camera,
    /// Rightward, upward and out of the picture.
    pub axes: [[f64; 3]; 3],
    /// How many times the heights are stretched.
    pub exaggeration: f64,
    pub pixels_per_mm: f64,
    /// The stage's width and height.
    pub size: Pixel,
    /// The point that is orbited.
    pivot: [f64; 3],
    /// Half the sides of the box about the stretched surface, in mm.
    half_sides: [f64; 3],
}

impl Projection {
    /// The view of a relief on a stage of this size.
    pub fn new(camera: Camera, relief: &Relief, exaggeration: f64, size: Pixel) -> Self {
        let [x, y] = relief.extent;
        let half_sides = [x.width(), y.width(), exaggeration * relief.height_span.width()].map(|side| side / 2.0);
        let fitted_axes = camera.fitted.axes();
        let scale_to_fit = |axis: usize| {
            let reach_mm = dot(&fitted_axes[axis].map(f64::abs), &half_sides);
            let room = size[axis] / 2.0 - MARGIN[axis];
            room.max(10.0) / reach_mm
        };
        let [middle_x, middle_y] = relief.middle();
        Self {
            camera,
            axes: camera.angles.axes(),
            exaggeration,
            pixels_per_mm: camera.zoom * scale_to_fit(0).min(scale_to_fit(1)),
            size,
            pivot: [middle_x + camera.offset[0], middle_y + camera.offset[1], relief.height_span.at(0.5)],
            half_sides,
        }
    }

    /// The pixel of the point that is orbited.
    fn centre(&self) -> Pixel {
        [self.size[0] / 2.0, self.size[1] / 2.0 - LIFT]
    }

    /// How far a point lies from the pivot along each of [`Self::axes`], in mm.
    fn along_axes(&self, [x, y]: Place, height: f64) -> [f64; 3] {
        let from_pivot = [x - self.pivot[0], y - self.pivot[1], self.exaggeration * (height - self.pivot[2])];
        self.axes.map(|axis| dot(&axis, &from_pivot))
    }

    /// Where a point is drawn.
    pub fn pixel(&self, place: Place, height: f64) -> Pixel {
        let [right, up, _] = self.along_axes(place, height);
        let [centre_x, centre_y] = self.centre();
        [centre_x + self.pixels_per_mm * right, centre_y - self.pixels_per_mm * up]
    }

    /// The same in WebGL's terms: rightward, upward and away, each from −1 to 1.
    pub fn clip(&self, place: Place, height: f64) -> [f64; 3] {
        let [x, y] = self.pixel(place, height);
        let [_, _, out] = self.along_axes(place, height);
        let farthest = 2.0 * self.half_sides.iter().sum::<f64>();
        [2.0 * x / self.size[0] - 1.0, 1.0 - 2.0 * y / self.size[1], -out / farthest]
    }

    /// The level move on the map that shows as a move by these pixels.
    pub fn level_move(&self, [right, down]: Pixel) -> [f64; 2] {
        let [[right_x, right_y, _], _, [_, _, foreshortening]] = self.axes;
        let across = right / self.pixels_per_mm;
        let away = -down / self.pixels_per_mm / foreshortening;
        [across * right_x - away * right_y, across * right_y + away * right_x]
    }

    /// The place that a pixel shows at a given height.
    pub fn place_at_height(&self, pixel: Pixel, height: f64) -> Place {
        let below_pivot = [self.pivot[0], self.pivot[1]];
        let moved = self.level_move(between(self.pixel(below_pivot, height), pixel));
        [below_pivot[0] + moved[0], below_pivot[1] + moved[1]]
    }

    /// The place of the rock that a pixel shows. Where it shows none, that on the best-fit plane.
    pub fn place(&self, pixel: Pixel, relief: &Relief) -> Place {
        let heights_downward =
            (0..=SIGHT_STEPS).rev().map(|step| relief.height_span.at(step as f64 / SIGHT_STEPS as f64));
        for height in heights_downward {
            let place = self.place_at_height(pixel, height);
            if relief.height_at(place).is_some_and(|rock| rock >= height) {
                return place;
            }
        }
        self.place_at_height(pixel, 0.0)
    }

    /// The camera after the surface has slid by these pixels. The pivot stays on the map.
    pub fn panned(&self, by: Pixel) -> Camera {
        let moved = self.level_move(by);
        let offset = [0, 1].map(|axis| {
            let on_map = Span::new(-self.half_sides[axis], self.half_sides[axis]);
            on_map.clamp(self.camera.offset[axis] - moved[axis])
        });
        Camera { offset, ..self.camera }
    }

    /// The camera after a zoom that keeps one pixel still, or else the centre.
    pub fn zoomed(&self, factor: f64, about: Option<Pixel>) -> Camera {
        let zoom = ZOOMS.clamp(self.camera.zoom * factor);
        let share = 1.0 - self.camera.zoom / zoom;
        let to_centre = between(about.unwrap_or(self.centre()), self.centre());
        Camera { zoom, ..self.panned(to_centre.map(|pixels| share * pixels)) }
    }
}

/// The move from one pixel or place to another.
pub fn between(from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

/// The length of that move.
pub fn distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [x, y] = between(from, to);
    x.hypot(y)
}

/// Its angle from the first axis toward the second, in degrees.
pub fn angle_deg(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [x, y] = between(from, to);
    y.atan2(x).to_degrees()
}

/// Where a move of this length at such an angle ends.
pub fn moved(from: [f64; 2], length: f64, angle_deg: f64) -> [f64; 2] {
    let (sin, cos) = angle_deg.to_radians().sin_cos();
    [from[0] + length * cos, from[1] + length * sin]
}
