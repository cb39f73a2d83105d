from limitcheck.cli import main

main()
