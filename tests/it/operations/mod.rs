//! Diagnosing and installing Klaub, and the shape of the project itself.

mod crashes;
mod layers;
mod manual;
