"""PDFs. Python makes every text and passes it as JSON; the Typst templates only lay it out."""
