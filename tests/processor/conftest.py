from tests.support.accounts import accounts, any_provider

__all__ = ["accounts", "any_provider"]
