//! Diagnosing and installing Klaub, and the shape of the project itself.

mod crashes;
mod docs;
mod doctor;
mod files;
mod layers;
mod manual;
mod offline;
mod optional;
mod output;
mod programs;
mod records;
mod secrets;
