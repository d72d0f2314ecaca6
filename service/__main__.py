"""`python -m service` is the `dealwise` command."""

from service.cli import main

if __name__ == "__main__":
    main()
