"""Our speed beside that of scikit-learn and mlxtend. See docs/performance.md."""
