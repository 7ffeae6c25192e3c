from swordmaster.cli import main

main()
