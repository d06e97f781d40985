"""Plots and tables of scores as figures, drawn by the widgets that draw them on screen."""
