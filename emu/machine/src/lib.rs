//! The SimNet stations, their boards and the cable between them.
