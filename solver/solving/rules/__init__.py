"""Items that have an exact method. Each type is one module with one function, a `rule.Rule`."""
