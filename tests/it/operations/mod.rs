//! Diagnosing and installing Klaub, and the shape of the project itself.

mod crashes;
mod doctor;
mod layers;
mod manual;
mod offline;
