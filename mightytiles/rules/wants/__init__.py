"""What an organiser can ask of a map. Each kind of want is one file in `kinds`."""
