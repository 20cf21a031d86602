#!/usr/bin/env python
from hanoi_site.cli import main

if __name__ == "__main__":
    main()
