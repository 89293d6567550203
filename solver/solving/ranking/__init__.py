"""From a beam to one answer and its status: reranking and calibrated confidence."""
