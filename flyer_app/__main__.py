from flyer_app.cli import main

raise SystemExit(main())
