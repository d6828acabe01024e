//! Instruments that compare and measure SimNet runs.
