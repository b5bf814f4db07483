from mightytiles.cli.main import main

main()
