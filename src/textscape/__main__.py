from textscape.cli import main

main()
