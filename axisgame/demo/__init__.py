"""The `demo` command, and its recording as an asciicast."""
