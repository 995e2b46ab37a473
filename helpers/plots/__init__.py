"""Pictures of data and fitted models. Nothing here fits a model."""
