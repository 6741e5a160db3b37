"""The Flet entry point: `python client/main.py` is `boteco`."""

from boteco_client.cli import main

if __name__ == "__main__":
    main()
