"""Answer keys and pupil copies as files."""
