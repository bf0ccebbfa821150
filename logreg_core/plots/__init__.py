"""Figures for the notebooks: arrays in, Axes or Chart out. Nothing here fits a model."""
