"""The Costs page of the Test tab."""
