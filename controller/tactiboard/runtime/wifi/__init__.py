"""Keeps an installed table within reach of a phone, through NetworkManager."""

# The service's unit sets it. A laptop's Wi-Fi is its owner's business.
PERMISSION_VARIABLE = "TACTIBOARD_KEEPS_WIFI"
