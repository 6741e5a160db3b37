"""`boteco-admin`, the maintainer's command. It alone, beside the function, holds admin rights."""
