"""What every feature uses: models, errors, formats, codes and text."""
