import sys

from gridcoach.cli.main import main

sys.exit(main())
