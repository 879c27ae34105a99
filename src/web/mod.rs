//! All that the page in `web/` asks of the readers and solvers. It only draws the answers, which it gets as JSON.
//!
//! `web/src/types.d.ts` has the same shapes for the page's side.

#[cfg(target_family = "wasm")]
mod bindings;
mod catalogue;
mod draft;
mod picture;
mod place;
#[cfg(test)]
mod tests;
pub(crate) mod words;
