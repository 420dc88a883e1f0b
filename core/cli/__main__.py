import sys

from appealcast.core.cli.main import main

sys.exit(main())
