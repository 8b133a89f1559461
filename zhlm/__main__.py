"""python -m zhlm"""

from zhlm.cli import main

if __name__ == "__main__":
    main()
