from jazh.cli import main

main()
