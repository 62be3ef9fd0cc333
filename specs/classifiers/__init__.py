"""k-nearest neighbours and logistic regression from scratch, with predictions scored on held-out rows."""
