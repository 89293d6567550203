from solver.cli.main import main

main()
