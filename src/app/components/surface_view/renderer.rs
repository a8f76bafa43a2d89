//! Draws a scene in WebGL2, on a canvas of its own that is not on the page.
//!
//! The mesh is regular, so it needs no buffers: the vertex shader reads each node's height from one texture, and the
//! fragment shader each square's slopes from another. A coarser mesh skips nodes, and keeps the lighting and the holes.

use super::camera::moved;
use super::colours::{Colouring, FACING_AWAY};
use super::state::Scene;
use crate::services::browser;
use js_sys::{Float32Array, Int8Array, Object};
use leptos::prelude::{document, window};
use std::sync::{Arc, Weak};
use wasm_bindgen::JsCast;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlContextAttributes, WebGlProgram,
    WebglLoseContext,
};
use workbench::features::surfaces::{Picture, Relief};

/// How closely the triangles follow the nodes.
#[derive(Clone, Copy, PartialEq)]
pub enum Mesh {
    /// For a scene that moves.
    Coarse,
    /// For one at rest. Its triangles are about a pixel wide when the whole surface is in view.
    Fine,
}

impl Mesh {
    /// How many squares of triangles it has along x and along y.
    fn squares(self, relief: &Relief) -> [usize; 2] {
        let most_nodes = match self {
            Self::Coarse => 12_000.0,
            Self::Fine => 260_000.0,
        };
        let nodes = (relief.nodes[0] * relief.nodes[1]) as f64;
        let stride = (nodes / most_nodes).sqrt().ceil() as usize;
        relief.nodes.map(|nodes| (nodes - 1).div_ceil(stride))
    }
}

/// A texture that the shaders read.
struct Texture {
    /// Its sampler's name in the shaders.
    name: &'static str,
    unit: u32,
    /// How a texel is stored, which channels it has, and the type of each.
    layout: [u32; 3],
    filter: u32,
}

/// The heights of the nodes.
const HEIGHTS: Texture =
    Texture { name: "heights", unit: 0, layout: [Gl::R32F, Gl::RED, Gl::FLOAT], filter: Gl::NEAREST };
/// The slopes of the squares, and which are rock.
const SQUARES: Texture =
    Texture { name: "squares", unit: 1, layout: [Gl::RGBA8_SNORM, Gl::RGBA, Gl::BYTE], filter: Gl::LINEAR };

/// A WebGL2 context with the surface's shaders. Each step gives `None` if the context is lost.
pub struct Renderer {
    canvas: HtmlCanvasElement,
    gl: Gl,
    program: WebGlProgram,
    /// The picture that the textures hold.
    uploaded: Weak<Picture>,
}

impl Drop for Renderer {
    /// A browser allows few contexts, and would keep this one until it collects garbage.
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }
}

impl Renderer {
    /// `None` if the browser has no WebGL2.
    pub async fn new() -> Option<Self> {
        // Making a context takes a while, so it gets a turn of its own.
        browser::pause(0).await;
        let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
        let options = WebGlContextAttributes::new();
        options.set_antialias(false);
        options.set_preserve_drawing_buffer(true);
        let gl: Gl = canvas.get_context_with_context_options("webgl2", &options).ok()??.unchecked_into();
        let renderer = Self { program: gl.create_program()?, canvas, gl, uploaded: Weak::new() };
        renderer.link().await?;
        renderer.gl.enable(Gl::DEPTH_TEST);
        for texture in [HEIGHTS, SQUARES] {
            renderer.create(&texture)?;
        }
        Some(renderer)
    }

    /// Compiles the shaders, and puts them to use.
    async fn link(&self) -> Option<()> {
        let Self { gl, program, .. } = self;
        let sources =
            [(Gl::VERTEX_SHADER, include_str!("surface.vert")), (Gl::FRAGMENT_SHADER, include_str!("surface.frag"))];
        for (kind, source) in sources {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(program, &shader);
        }
        gl.link_program(program);
        self.finished().await?;
        gl.get_program_parameter(program, Gl::LINK_STATUS).is_truthy().then(|| gl.use_program(Some(program)))
    }

    /// Waits, without holding up the page, until the graphics card has done all that it was given.
    async fn finished(&self) -> Option<()> {
        let gl = &self.gl;
        let fence = gl.fence_sync(Gl::SYNC_GPU_COMMANDS_COMPLETE, 0)?;
        gl.flush();
        while gl.client_wait_sync_with_u32(&fence, 0, 0) == Gl::TIMEOUT_EXPIRED {
            browser::pause(2).await;
        }
        gl.delete_sync(Some(&fence));
        (!gl.is_context_lost()).then_some(())
    }

    /// Makes an empty texture, which stays bound to its unit.
    fn create(&self, texture: &Texture) -> Option<()> {
        let gl = &self.gl;
        gl.active_texture(Gl::TEXTURE0 + texture.unit);
        gl.bind_texture(Gl::TEXTURE_2D, Some(&gl.create_texture()?));
        let settings = [
            (Gl::TEXTURE_MIN_FILTER, texture.filter),
            (Gl::TEXTURE_MAG_FILTER, texture.filter),
            (Gl::TEXTURE_WRAP_S, Gl::CLAMP_TO_EDGE),
            (Gl::TEXTURE_WRAP_T, Gl::CLAMP_TO_EDGE),
        ];
        for (setting, value) in settings {
            gl.tex_parameteri(Gl::TEXTURE_2D, setting, value as i32);
        }
        gl.uniform1i(gl.get_uniform_location(&self.program, texture.name).as_ref(), texture.unit as i32);
        Some(())
    }

    /// Fills a texture from a typed array.
    async fn fill(&self, texture: &Texture, size: [usize; 2], texels: &Object) -> Option<()> {
        let [stored_as, channels, number_type] = texture.layout;
        let [width, height] = size.map(|side| side as i32);
        self.gl.active_texture(Gl::TEXTURE0 + texture.unit);
        self.gl
            .tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_array_buffer_view(
                Gl::TEXTURE_2D,
                0,
                stored_as as i32,
                width,
                height,
                0,
                channels,
                number_type,
                Some(texels),
            )
            .ok()?;
        self.finished().await
    }

    /// Puts a picture's mesh on the graphics card, unless it is there.
    async fn upload(&mut self, picture: &Arc<Picture>) -> Option<()> {
        if self.uploaded.ptr_eq(&Arc::downgrade(picture)) {
            return Some(());
        }
        let Relief { nodes, heights, squares, .. } = &picture.relief;
        self.fill(&HEIGHTS, *nodes, &Float32Array::from(&heights[..])).await?;
        self.fill(&SQUARES, nodes.map(|nodes| nodes - 1), &Int8Array::from(squares.as_flattened())).await?;
        self.uploaded = Arc::downgrade(picture);
        Some(())
    }

    /// Sets a uniform that is one number, a pair, or a list of triples.
    fn set(&self, name: &str, values: &[f64]) {
        let location = self.gl.get_uniform_location(&self.program, name);
        let values: Vec<f32> = values.iter().map(|&value| value as f32).collect();
        match values.len() {
            1 => self.gl.uniform1fv_with_f32_array(location.as_ref(), &values),
            2 => self.gl.uniform2fv_with_f32_array(location.as_ref(), &values),
            _ => self.gl.uniform3fv_with_f32_array(location.as_ref(), &values),
        }
    }

    /// Tells the shaders where the surface is, and how it is lit.
    fn set_view(&self, Scene { picture, projection, .. }: &Scene) {
        let [x, y] = picture.relief.extent;
        let corners = [
            projection.clip([x.low, y.low], 0.0),
            projection.clip([x.high, y.low], 0.0),
            projection.clip([x.low, y.high], 0.0),
            projection.clip([x.low, y.low], 1.0),
        ];
        self.set("corners", corners.as_flattened());
        self.set("axes", projection.axes.as_flattened());
        self.set("exaggeration", &[projection.exaggeration]);
        self.set("slopeLimit", &[picture.relief.slope_limit()]);
    }

    /// Tells them how it is coloured.
    fn set_colours(&self, Scene { picture, colouring, direction_deg, .. }: &Scene) {
        let scale = colouring.scale(&picture.relief);
        self.set("byResistance", &[f64::from(*colouring == Colouring::Resistance)]);
        self.set("shear", &moved([0.0; 2], 1.0, *direction_deg));
        self.set("scale", &[scale.low, scale.high]);
        self.set("stops", colouring.stops().map(channels).as_flattened());
        self.set("facingAway", &channels(FACING_AWAY));
    }

    /// Draws a scene, and waits until it is done.
    pub async fn draw(&mut self, scene: &Scene, mesh: Mesh) -> Option<()> {
        self.upload(&scene.picture).await?;
        // More pixels than the screen has smooth the edges.
        let density = window().device_pixel_ratio().clamp(1.5, 2.0);
        let [width, height] = scene.projection.size.map(|side| (side * density).round() as u32);
        resize(&self.canvas, width, height);
        self.gl.viewport(0, 0, self.gl.drawing_buffer_width(), self.gl.drawing_buffer_height());
        self.gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);

        let [columns, rows] = mesh.squares(&scene.picture.relief);
        self.set("meshSquares", &[columns as f64, rows as f64]);
        self.set_view(scene);
        self.set_colours(scene);
        let vertices_per_strip = 2 * (columns + 1);
        self.gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, vertices_per_strip as i32, rows as i32);
        self.finished().await
    }

    /// Copies the last frame to a canvas on the page, where it outlasts the context.
    pub fn copy_to(&self, target: &HtmlCanvasElement) -> Option<()> {
        let context: CanvasRenderingContext2d = target.get_context("2d").ok()??.unchecked_into();
        resize(target, self.canvas.width(), self.canvas.height());
        context.set_global_composite_operation("copy").ok()?;
        context.draw_image_with_html_canvas_element(&self.canvas, 0.0, 0.0).ok()
    }
}

/// Gives a canvas a size. Setting the one that it has would make its buffers anew.
fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

/// The red, green and blue of a colour, each from 0 to 1.
fn channels(colour: u32) -> [f64; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue].map(|channel| f64::from(channel) / 255.0)
}
