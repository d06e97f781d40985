"""How right a tree is: scores, cross-validation and resampling."""
