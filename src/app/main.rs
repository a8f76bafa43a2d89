//! The page: Leptos components over the engine's documents. All real work goes to the workers.

mod address;
mod components;
mod lessons;
mod route;
mod screens;
mod services;
mod shell;

fn main() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    leptos::mount::mount_to_body(shell::shell);
}
