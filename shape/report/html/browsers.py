"""Starts a headless browser from PATH, under Selenium, with no way to a network."""

import os
import shutil
from typing import Any

from selenium import webdriver

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "general.smoothScroll": False,
    # Dark, so that each colour scheme is tested in one browser.
    "layout.css.prefers-color-scheme.content-override": 0,
}


def find(*programs: str) -> str:
    """Selenium would download a program whose path it is not given."""
    for program in programs:
        if path := shutil.which(program):
            return path
    raise FileNotFoundError(f"{programs[0]} is not on PATH")


def start_chromium() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = find("chromium")
    options.enable_bidi = True
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # It will not start as root otherwise.
    return webdriver.Chrome(options, webdriver.ChromeService(find("chromedriver")))


def start_firefox() -> Any:
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


START = {"chromium": start_chromium, "firefox": start_firefox}
