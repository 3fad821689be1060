from tests.support.accounts import accounts, any_provider, provider

__all__ = ["accounts", "any_provider", "provider"]
