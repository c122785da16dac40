from alfred.cli.main import main

main()
