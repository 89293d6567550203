"""Word documents, read from their XML: python-docx drops equations, numbering and text boxes."""
