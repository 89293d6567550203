"""The `suanshu` command."""
