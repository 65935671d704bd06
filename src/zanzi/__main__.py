from zanzi.cli.main import main

raise SystemExit(main())
