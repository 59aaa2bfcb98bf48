"""What SQL clients and dashboards get: persistent macros, tidy views, and a file of their own."""
