"""For shape plugins, and for programs and formats that make or store a `Mesh`."""
