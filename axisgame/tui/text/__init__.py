"""Text that several screens show: reports, odds and the first lesson."""
