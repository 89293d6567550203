"""Answer keys and what a teacher does with them: editing, practice and exports."""
