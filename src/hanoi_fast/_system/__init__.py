"""What the package needs from the machine: memory, files and optional libraries."""
