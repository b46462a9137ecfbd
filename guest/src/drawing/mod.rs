//! What the host is sent to draw.
